package io.magicdiv.core.ssa;

import org.objectweb.asm.tree.FieldInsnNode;

/** Decides whether two computations yield the same value. Pairing two divisions relies on it. */
public final class Equivalence {
  private static final int MAX_DEPTH = 8;

  private final Budget budget;

  /** Whether reads of one place are taken to be equal whatever lies between them. */
  private final boolean guesses;

  private Equivalence(Budget budget, boolean guesses) {
    this.budget = budget;
    this.guesses = guesses;
  }

  /** Returns true only if the memory model lets {@code later}'s user take the earlier value. */
  public static boolean certain(Budget budget, Value earlier, Value later) {
    return new Equivalence(budget, false).same(earlier, later, true, MAX_DEPTH);
  }

  /** Returns whether the values are computed alike. Only speed may depend on the answer. */
  public static boolean likely(Budget budget, Value first, Value second) {
    return new Equivalence(budget, true).same(first, second, true, MAX_DEPTH);
  }

  private boolean same(Value first, Value second, boolean usedOnceSoFar, int depth) {
    budget.spend(1);
    Value a = first.source();
    Value b = second.source();
    if (a == b) {
      return true;
    }
    boolean usedOnce = usedOnceSoFar && b.isUsedOnce();
    boolean alike = a.kind == b.kind && a.basic.equals(b.basic) && a.opcode() == b.opcode();
    if (depth == 0 || !alike || !sameStep(a, b, usedOnce)) {
      return false;
    }
    for (int index = 0; index < a.operands.size(); index++) {
      if (!same(a.operands.get(index), b.operands.get(index), usedOnce, depth - 1)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A read that may be volatile is itself a barrier, so it has an epoch of its own. Another thread
   * may store between two plain reads, and a further use of the later one would then show that it
   * was passed over.
   */
  private boolean sameStep(Value a, Value b, boolean usedOnce) {
    boolean unchanged = guesses || a.epoch == b.epoch && usedOnce;

    return switch (a.kind) {
      case CONSTANT -> a.constant == b.constant;
      case ARITHMETIC -> a.operator == b.operator;
      case DIVISION -> a.operation().name().equals(b.operation().name());
      case LENGTH -> true;
      case ELEMENT -> unchanged;
      case FIELD -> unchanged && sameField(a.field(), b.field());
      default -> false;
    };
  }

  private static boolean sameField(FieldInsnNode a, FieldInsnNode b) {
    return a.owner.equals(b.owner) && a.name.equals(b.name) && a.desc.equals(b.desc);
  }
}
