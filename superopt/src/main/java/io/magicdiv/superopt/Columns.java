package io.magicdiv.superopt;

/**
 * Applies an operation to whole arrays, in loops that are simple enough for the JIT to vectorise.
 */
final class Columns {
  private Columns() {}

  static void apply(Instruction op, int[] a, int[] b, int[] out) {
    switch (op) {
      case ADD -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = a[i] + b[i];
        }
      }
      case SUB -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = a[i] - b[i];
        }
      }
      case MUL -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = a[i] * b[i];
        }
      }
      case AND, OR, XOR -> bitwise(op, a, b, out);
      case SHL, SHR, USHR -> shift(op, a, b, out);
      case NEG, FSUB -> {
        for (int i = 0; i < out.length; i++) {
          out[i] = op == Instruction.NEG ? -a[i] : Instruction.subtractFloats(a[i], b[i]);
        }
      }
    }
  }

  /** The bits that both have and those that only one has make up all three operations. */
  private static void bitwise(Instruction op, int[] a, int[] b, int[] out) {
    int keepBoth = op == Instruction.XOR ? 0 : -1;
    int keepOne = op == Instruction.AND ? 0 : -1;
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] & b[i] & keepBoth | (a[i] ^ b[i]) & keepOne;
    }
  }

  private static void shift(Instruction op, int[] a, int[] b, int[] out) {
    boolean left = op == Instruction.SHL;
    boolean signed = op == Instruction.SHR;
    for (int i = 0; i < out.length; i++) {
      out[i] = left ? a[i] << b[i] : signed ? a[i] >> b[i] : a[i] >>> b[i];
    }
  }
}
