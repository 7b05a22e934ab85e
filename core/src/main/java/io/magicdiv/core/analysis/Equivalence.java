package io.magicdiv.core.analysis;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** Decides whether two computations yield the same value. Pairing two divisions relies on it. */
final class Equivalence {
  private static final int MAX_DEPTH = 8;

  private final Owner owner;

  /** If not null, values that this loop leaves alone are taken to be equal if they read alike. */
  private final @Nullable LoopBody likelyIn;

  private Equivalence(Owner owner, @Nullable LoopBody likelyIn) {
    this.owner = owner;
    this.likelyIn = likelyIn;
  }

  /** Returns true only if treating the values as one is allowed by the memory model. */
  static boolean certain(Owner owner, Value first, Value second) {
    return new Equivalence(owner, null).same(first, second, MAX_DEPTH);
  }

  /** Returns whether the JIT will see one value. Only speed may depend on the answer. */
  static boolean likely(LoopBody body, Value first, Value second) {
    return new Equivalence(body.owner, body).same(first, second, MAX_DEPTH);
  }

  private boolean same(Value first, Value second, int depth) {
    Value a = first.source();
    Value b = second.source();
    if (a == b) {
      return true;
    }
    boolean alike = a.kind == b.kind && a.basic.equals(b.basic) && a.opcode() == b.opcode();
    if (depth == 0 || !alike || !sameStep(a, b)) {
      return false;
    }
    for (int index = 0; index < a.operands.size(); index++) {
      if (!same(a.operands.get(index), b.operands.get(index), depth - 1)) {
        return false;
      }
    }
    return true;
  }

  private boolean sameStep(Value a, Value b) {
    boolean unchanged = a.epoch == b.epoch || likelyIn != null && likelyIn.isInvariant(a);
    return switch (a.kind) {
      case CONSTANT -> a.constant == b.constant;
      case ARITHMETIC -> a.operator == b.operator;
      case DIVISION -> a.operation().name().equals(b.operation().name());
      case LENGTH -> true;
      case ELEMENT -> unchanged;
      case FIELD -> unchanged && sameField(a.field(), b.field()) && isPlain(a.field());
      default -> false;
    };
  }

  /** Another class's field might be volatile, and then each read counts. */
  private boolean isPlain(FieldInsnNode field) {
    return likelyIn != null
        || owner.declares(field) && !owner.declaresWith(field, Opcodes.ACC_VOLATILE);
  }

  static boolean sameField(FieldInsnNode a, FieldInsnNode b) {
    return a.owner.equals(b.owner) && a.name.equals(b.name) && a.desc.equals(b.desc);
  }
}
