package io.magicdiv.core.analysis;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;

/** Decides whether two computations yield the same value. Pairing two divisions relies on it. */
final class Equivalence {
  private static final int MAX_DEPTH = 8;

  private final Budget budget;

  /** If not null, values that this loop leaves alone are taken to be equal if they read alike. */
  private final @Nullable LoopBody likelyIn;

  private Equivalence(Budget budget, @Nullable LoopBody likelyIn) {
    this.budget = budget;
    this.likelyIn = likelyIn;
  }

  /** Returns true only if the memory model lets {@code later}'s user take the earlier value. */
  static boolean certain(Budget budget, Value earlier, Value later) {
    return new Equivalence(budget, null).same(earlier, later, true, MAX_DEPTH);
  }

  /** Returns whether the JIT will see one value. Only speed may depend on the answer. */
  static boolean likely(LoopBody body, Value first, Value second) {
    return new Equivalence(body.budget, body).same(first, second, true, MAX_DEPTH);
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
    boolean unchanged =
        likelyIn == null
            ? a.epoch == b.epoch && usedOnce
            : a.epoch == b.epoch || likelyIn.isInvariant(a);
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
