package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.kernel.Pass;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.ssa.DivisionKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;

/** Emits a pass as a loop. */
final class PassEmitter {
  private final KernelInputs code;
  private final Assembler out;

  PassEmitter(KernelInputs code) {
    this.code = code;
    this.out = code.out;
  }

  /**
   * Emits trips for as long as {@code goesOn} holds, and then jumps to {@code end}; or, at a trip
   * that the kernel cannot run, to {@code stopped}.
   */
  void loop(Pass pass, Condition goesOn, LabelNode end, LabelNode stopped) {
    LabelNode top = new LabelNode();
    out.mark(top, code.state());
    code.require(goesOn, end);
    ExprEmitter values = code.emitter(pass.roots());
    for (Access load : pass.loads()) {
      requireInBounds(pass, load, values, stopped);
      out.loadReference(code.array(load.array()));
      values.emit(load.index());
      out.op(KernelInputs.opcode(load.type(), Opcodes.IALOAD));
      values.bind(load.value());
    }
    for (Access store : pass.stores()) {
      requireInBounds(pass, store, values, stopped);
    }
    for (Condition stop : pass.stops()) {
      values.require(stop, stopped);
    }
    Map<LabelNode, SiteFacts> mismatches = new LinkedHashMap<>();
    for (LoopModel.Quotient check : pass.checks()) {
      mismatches.put(check(check, values), check.site());
    }
    for (Access store : pass.stores()) {
      out.loadReference(code.array(store.array()));
      values.emit(store.index());
      values.emit(store.value());
      out.op(KernelInputs.opcode(store.type(), Opcodes.IASTORE));
    }
    assign(values, pass.assignments());
    out.jump(Opcodes.GOTO, top);
    for (Map.Entry<LabelNode, SiteFacts> mismatch : mismatches.entrySet()) {
      DivisionKind operation = mismatch.getValue().operation();
      out.mark(
          mismatch.getKey(),
          code.state()
              .push(FrameState.verifierType(operation.type()))
              .push(FrameState.verifierType(operation.divisorType())));
      CheckFailure.emit(out, mismatch.getValue(), code.emitter(List.of()));
    }
  }

  private static void requireInBounds(
      Pass pass, Access access, ExprEmitter values, LabelNode stopped) {
    for (Access guarded : pass.guarded()) {
      if (guarded.array() == access.array()
          && guarded.index().equals(access.index())
          && guarded.value().equals(access.value())) {
        values.require(Condition.of(access.index(), Comparison.GREATER_OR_EQUAL, 0), stopped);
        values.require(
            new Condition(access.index(), Comparison.LESS, access.array().length()), stopped);
      }
    }
  }

  /** Returns the label that a mismatch jumps to, with the operands on the stack. */
  private LabelNode check(LoopModel.Quotient check, ExprEmitter values) {
    LabelNode mismatch = new LabelNode();
    out.reserveMore(8);
    for (int copy = 0; copy < 2; copy++) {
      values.emit(check.dividend());
      values.emit(check.divisor());
    }
    out.copy(check.site().instruction());
    Expr expected =
        Expr.input(
            "expected " + check.site().operation().name() + out.code.size(), check.result().type());
    values.bind(expected);
    values.require(new Condition(check.result(), Comparison.EQUAL, expected), mismatch);
    out.pop(check.divisor().type());
    out.pop(check.dividend().type());
    return mismatch;
  }

  private static List<Expr> values(List<Assignment> assignments) {
    List<Expr> values = new ArrayList<>();
    for (Assignment assignment : assignments) {
      values.add(assignment.value());
    }
    return values;
  }

  /** All the values are computed, onto the stack, before any variable changes. */
  void assign(ExprEmitter values, List<Assignment> assignments) {
    for (Assignment assignment : assignments) {
      values.emit(assignment.value());
      out.reserveMore(assignment.value().type().slots());
    }
    for (int index = assignments.size() - 1; index >= 0; index--) {
      code.store(assignments.get(index).variable());
    }
  }

  void assign(List<Assignment> assignments) {
    assign(code.emitter(values(assignments)), assignments);
  }
}
