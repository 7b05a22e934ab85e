package io.magicdiv.superopt;

/**
 * Applies an operation to whole arrays, in loops that are simple enough for the JIT to vectorise.
 */
final class Columns {
  private Columns() {}

  static void apply(Op op, int[] a, int[] b, int[] out) {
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
          out[i] = op == Op.NEG ? -a[i] : Op.subtractFloats(a[i], b[i]);
        }
      }
    }
  }

  /** The bits that both have and those that only one has make up all three operations. */
  private static void bitwise(Op op, int[] a, int[] b, int[] out) {
    int keepBoth = op == Op.XOR ? 0 : -1;
    int keepOne = op == Op.AND ? 0 : -1;
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] & b[i] & keepBoth | (a[i] ^ b[i]) & keepOne;
    }
  }

  private static void shift(Op op, int[] a, int[] b, int[] out) {
    boolean left = op == Op.SHL;
    boolean signed = op == Op.SHR;
    for (int i = 0; i < out.length; i++) {
      out[i] = left ? a[i] << b[i] : signed ? a[i] >> b[i] : a[i] >>> b[i];
    }
  }
}
