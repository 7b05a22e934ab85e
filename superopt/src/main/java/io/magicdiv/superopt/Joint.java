package io.magicdiv.superopt;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An operation with one operand chosen: the stored program {@code other}, on either side. */
record Joint(Instruction op, int other, boolean otherOnRight) {
  /** Returns each way in which the operations can take the stored programs as an operand. */
  static List<Joint> withPrograms(List<Instruction> operations, int... others) {
    List<Joint> joints = new ArrayList<>();
    for (Instruction op : operations) {
      for (int other : op == Instruction.NEG ? new int[0] : others) {
        joints.add(new Joint(op, other, true));
        if (!op.isCommutative()) {
          joints.add(new Joint(op, other, false));
        }
      }
    }
    return joints;
  }

  /** Returns the joints with constants, and negation, which needs no second operand. */
  static List<Joint> withConstants(List<Instruction> operations, Bank bank) {
    List<Joint> joints = new ArrayList<>();
    for (Joint joint : withPrograms(operations, bank.constants)) {
      if (!(joint.op.isShift() && joint.otherOnRight)) {
        joints.add(joint);
      }
    }
    for (Instruction op : operations) {
      if (op == Instruction.NEG) {
        joints.add(0, new Joint(op, Bank.X, true));
      } else if (op.isShift()) {
        IntStream.of(bank.shiftCounts).forEach(count -> joints.add(new Joint(op, count, true)));
      }
    }
    return joints;
  }

  int apply(int open, int otherValue) {
    return otherOnRight ? op.apply(open, otherValue) : op.apply(otherValue, open);
  }

  Program attach(Program open, Bank bank) {
    Program fixed = bank.program(other);
    return otherOnRight ? Program.of(op, open, fixed) : Program.of(op, fixed, open);
  }
}
