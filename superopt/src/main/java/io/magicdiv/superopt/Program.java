package io.magicdiv.superopt;

import io.magicdiv.core.expr.Expr;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program as a graph: x, a constant, or an operation on two programs. Equal parts are shared. */
record Program(@Nullable Instruction op, List<Program> operands, @Nullable Integer constant) {
  static final Program X = new Program(null, List.of(), null);

  static Program constant(int value) {
    return new Program(null, List.of(), value);
  }

  static Program of(Instruction op, Program left, Program right) {
    return new Program(op, List.of(left, op == Instruction.NEG ? left : right), null);
  }

  /** Returns the distinct nodes, each after its operands. */
  List<Program> nodes() {
    return Stream.concat(
            operands.stream().flatMap(operand -> operand.nodes().stream()), Stream.of(this))
        .distinct()
        .toList();
  }

  int length() {
    return (int) nodes().stream().filter(node -> !node.operands.isEmpty()).count();
  }

  int apply(int x) {
    if (op == null) {
      return constant == null ? x : constant;
    }
    return op.apply(operands.get(0).apply(x), operands.get(1).apply(x));
  }

  Expr toExpr(Expr x) {
    if (op == null) {
      return constant == null ? x : Expr.ofInt(constant);
    }
    return op.toExpr(operands.get(0).toExpr(x), operands.get(1).toExpr(x));
  }
}
