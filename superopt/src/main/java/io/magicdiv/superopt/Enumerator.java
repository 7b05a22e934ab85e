package io.magicdiv.superopt;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the programs of one length as one more operation on stored ones. */
final class Enumerator {
  /**
   * The programs that each of the joints makes of {@code base}; all of them compute {@code parts}.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too many to box.
  record Family(int base, List<Joint> joints, int[] parts) {}

  private final Bank bank;
  private final List<Instruction> operations;
  private final List<Joint> constantJoints;
  private final Pairs pairs;

  Enumerator(Bank bank, List<Instruction> operations) {
    this.bank = bank;
    this.operations = operations;
    this.constantJoints = Joint.withConstants(operations, bank);
    this.pairs = new Pairs(bank);
  }

  Pairs pairs() {
    return pairs;
  }

  /** Returns the programs of a length. The bank must hold all the shorter ones. */
  Stream<Family> ofLength(int length, Slice slice) {
    Stream<Family> extended =
        slice
            .of(bank.start(length - 1), bank.end(length - 1))
            .mapToObj(
                base -> {
                  int[] parts = bank.parts(base);
                  List<Joint> joints = Joint.withPrograms(operations, parts);
                  joints.addAll(constantJoints);
                  return new Family(base, joints, parts);
                });
    return Stream.concat(extended, pairs.totalling(length - 1, slice).flatMap(this::combined));
  }

  private Stream<Family> combined(Pairs.Group group) {
    int[] own = bank.parts(group.program());
    return Arrays.stream(group.partners(), 0, group.count())
        .mapToObj(
            partner -> {
              int[] theirs = bank.parts(partner);
              int[] parts = Arrays.copyOf(own, own.length + theirs.length - 1);
              System.arraycopy(theirs, 1, parts, own.length, theirs.length - 1);
              return new Family(group.program(), Joint.withPrograms(operations, partner), parts);
            });
  }

  /**
   * Stores the next level, with one program for each vector of outputs. At length two it keeps one
   * for each inner operation too, since a longer program may need to share just that one.
   */
  void storeNextLevel(Runnable checkDeadline) {
    int length = bank.depth() + 1;
    Set<Long> fresh = new HashSet<>();
    ofLength(length, Slice.WHOLE)
        .forEachOrdered(
            family -> {
              checkDeadline.run();
              store(family, length == 2 ? fresh : null);
            });
    fresh.forEach(bank::remember);
    bank.endLevel();
  }

  private void store(Family family, @Nullable Set<Long> fresh) {
    int[] base = bank.outputs(family.base());
    int[] outputs = new int[base.length];
    for (Joint joint : family.joints()) {
      int[] other = bank.outputs(joint.other());
      boolean onRight = joint.otherOnRight();
      Columns.apply(joint.op(), onRight ? base : other, onRight ? other : base, outputs);
      long signature = Bank.signature(outputs);
      boolean keep =
          fresh == null
              ? bank.remember(signature)
              : !bank.knows(signature) && bank.remember(signature + 2L * (family.base() + 1));
      if (keep) {
        if (fresh != null) {
          fresh.add(signature);
        }
        int right = joint.op() == Instruction.NEG ? family.base() : joint.other();
        bank.add(joint.op(), onRight ? family.base() : right, onRight ? right : family.base());
      }
    }
  }
}
