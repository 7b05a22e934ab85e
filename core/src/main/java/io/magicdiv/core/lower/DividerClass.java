package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes a sequence as a subclass of the agent's divider, whose methods take and return {@code
 * long}s. The JIT always inlines them, if the class belongs to the JDK's own loader.
 */
public final class DividerClass {
  public static final Expr X = Expr.input("x", NumberType.LONG);
  public static final Expr D = Expr.input("d", NumberType.LONG);
  private static final List<String> CONSTANTS = List.of("first", "second", "third");

  private DividerClass() {}

  /**
   * Returns the class. The parts of the result that depend only on {@link #D} get methods of their
   * own, and {@code divide} is given their values.
   *
   * @param accepts what must hold of the divisor
   */
  public static byte[] write(String superclass, List<Condition> accepts, Expr result) {
    ClassNode type = SmallClass.extending(superclass);
    List<Expr> parts = new ArrayList<>(Graphs.partsOver(List.of(D), List.of(result)));
    parts.removeAll(List.of(D, D.to(NumberType.INT)));
    if (parts.size() > CONSTANTS.size()) {
      throw new IllegalArgumentException("a sequence has " + parts.size() + " constants");
    }
    Map<Expr, Integer> slots = new HashMap<>(Map.of(X, 1, D, 3));
    Substitution given = new Substitution(Map.of());
    for (int index = 0; index < CONSTANTS.size(); index++) {
      Expr part = index < parts.size() ? parts.get(index) : Expr.ofLong(0);
      add(type, CONSTANTS.get(index), Map.of(D, 1), List.of(), part);
      Expr parameter = Expr.input(CONSTANTS.get(index), NumberType.LONG);
      slots.put(parameter, 5 + 2 * index);
      if (index < parts.size()) {
        given.put(part, parameter.to(part.type()));
      }
    }
    add(type, "divide", slots, List.of(), given.apply(result));
    add(type, "refusal", Map.of(D, 1), accepts, Expr.ofLong(0));
    return SmallClass.toBytes(type);
  }

  /** Adds a method that returns the result, or 1 if a test fails. */
  private static void add(
      ClassNode type,
      String name,
      Map<Expr, Integer> parameters,
      List<Condition> tests,
      Expr result) {
    MethodNode method =
        SmallClass.addMethod(
            type,
            Opcodes.ACC_PUBLIC,
            name,
            "(" + "J".repeat(parameters.size()) + ")J",
            SmallClass.FORCE_INLINE);
    method.maxLocals = 1 + 2 * parameters.size();
    Assembler out = new Assembler(method, 1);
    List<Expr> roots = Condition.sides(tests);
    roots.add(result);
    ExprEmitter values = new ExprEmitter(out, parameters, method.maxLocals, roots);
    LabelNode refused = new LabelNode();
    for (Condition test : tests) {
      values.require(test, refused);
    }
    values.emit(result.to(NumberType.LONG));
    out.op(Opcodes.LRETURN);
    if (!tests.isEmpty()) {
      out.mark(refused, FrameState.IGNORED);
      out.op(Opcodes.LCONST_1);
      out.op(Opcodes.LRETURN);
    }
    method.instructions = out.code;
  }
}
