package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.strategy.Arm;
import io.magicdiv.core.strategy.SitePlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;

/** Replaces one division by its plan's arms, with the original instruction as the last resort. */
final class SiteEmitter {
  private final Assembler out;
  private final SiteFacts site;
  private final DivisionKind operation;
  private final Map<Expr, Integer> available;
  private final Map<Expr, Integer> operands = new HashMap<>();
  private final Map<AbstractInsnNode, AbstractInsnNode> lastResorts = new HashMap<>();
  private final int partnerSlot;
  private final int firstScratch;
  private final boolean checked;

  /**
   * Creates an emitter.
   *
   * @param hoisted the values that were computed in front of the loops around the site
   * @param partnerSlot where to leave the partner's result, if there is a partner
   * @param checked whether results are compared with the original instruction's
   */
  SiteEmitter(
      Assembler out,
      SiteFacts site,
      Map<Expr, Integer> hoisted,
      int partnerSlot,
      int firstFree,
      boolean checked) {
    this.out = out;
    this.site = site;
    this.operation = site.operation();
    this.partnerSlot = partnerSlot;
    this.checked = checked;
    operands.put(Arm.dividend(operation), firstFree);
    operands.put(Arm.divisor(operation), firstFree + operation.type().slots());
    firstScratch = firstFree + operation.type().slots() + operation.divisorType().slots();
    available = new HashMap<>(hoisted);
    available.putAll(operands);
  }

  /** Emits what the second site of a pair becomes: a read of the result that the first left. */
  static void follow(Assembler out, DivisionKind operation, int slot) {
    out.pop(operation.divisorType());
    out.pop(operation.type());
    Expr result = Expr.input("partner", operation.resultType());
    new ExprEmitter(out, Map.of(result, slot), slot, List.of()).emitAsArithmetic(result);
  }

  /**
   * Emits the plan, given the types in front of the site. What lies under the operands stays put.
   * Returns the copies of division instructions that run if no arm does, each with its original.
   */
  Map<AbstractInsnNode, AbstractInsnNode> emit(SitePlan plan, FrameState before) {
    FrameState below = before.pop(operation.type().slots() + operation.divisorType().slots());
    FrameState withOperands = below.with(operands);
    for (Expr operand : List.of(Arm.divisor(operation), Arm.dividend(operation))) {
      out.store(operand.type(), requireNonNull(operands.get(operand)));
    }
    LabelNode end = new LabelNode();
    LabelNode mismatch = new LabelNode();
    boolean complete = false;
    for (Arm arm : plan.arms()) {
      LabelNode next = new LabelNode();
      arm(arm, next, mismatch);
      complete = arm.guards().isEmpty();
      if (!complete || checked) {
        out.jump(Opcodes.GOTO, end);
      }
      if (!complete) {
        out.mark(next, withOperands);
      }
    }
    if (!complete) {
      original(end);
    }
    if (checked) {
      out.mark(mismatch, withOperands);
      pushOperands();
      CheckFailure.emit(out, site, new ExprEmitter(out, Map.of(), firstScratch, List.of()));
    }
    FrameState after = below.push(FrameState.verifierType(operation.resultType()));
    Expr partnerResult = plan.arms().get(0).partnerResult();
    out.mark(end, partnerResult == null ? after : after.with(Map.of(partnerResult, partnerSlot)));
    return lastResorts;
  }

  private void arm(Arm arm, LabelNode next, LabelNode mismatch) {
    Expr other = arm.partnerResult();
    List<Expr> roots = arm.roots();
    if (checked) {
      roots.addAll(arm.roots());
    }
    ExprEmitter values = new ExprEmitter(out, available, firstScratch, roots);
    for (Condition guard : arm.guards()) {
      values.require(guard, next);
    }
    if (other != null) {
      check(values, requireNonNull(site.partner()), other, mismatch, false);
    }
    check(values, site, arm.result(), mismatch, arm.testsZeroOnly());
    if (other != null) {
      values.emit(other);
      out.store(other.type(), partnerSlot);
    }
    values.emitAsArithmetic(arm.result());
  }

  private void check(
      ExprEmitter values, SiteFacts of, Expr result, LabelNode mismatch, boolean onlyZero) {
    if (!checked) {
      return;
    }
    Expr expected = Expr.input("expected", result.type());
    divide(of);
    values.bind(expected);
    values.require(
        onlyZero
            ? new Condition(nonZero(result), Comparison.EQUAL, nonZero(expected))
            : new Condition(result, Comparison.EQUAL, expected),
        mismatch);
  }

  private static Expr nonZero(Expr value) {
    return value.or(value.negate()).sign();
  }

  /**
   * The JIT fuses a division with the remainder beside it, which cannot throw if the first did not.
   */
  private void original(LabelNode end) {
    divide(site);
    lastResorts.put(out.code.getLast(), site.instruction());
    SiteFacts partner = site.partner();
    if (partner != null) {
      divide(partner);
      lastResorts.put(out.code.getLast(), partner.instruction());
      out.store(partner.operation().resultType(), partnerSlot);
    }
    if (checked) {
      out.jump(Opcodes.GOTO, end);
    }
  }

  private void divide(SiteFacts division) {
    pushOperands();
    out.copy(division.instruction());
  }

  private void pushOperands() {
    for (Expr operand : List.of(Arm.dividend(operation), Arm.divisor(operation))) {
      out.load(operand.type(), requireNonNull(operands.get(operand)));
    }
  }
}
