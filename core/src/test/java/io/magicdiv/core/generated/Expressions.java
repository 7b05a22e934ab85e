package io.magicdiv.core.generated;

import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Writes the bytecode of expression nodes. */
final class Expressions {
  private static final int[] CONSTANTS = {
    3, 7, 10, 255, 1000, 0xFF, 0xFFFF, 8, 24, 1, 31, -7, 0, Integer.MAX_VALUE
  };
  private static final long[] LONG_CONSTANTS = {
    3, 10, 0xFFFF_FFFFL, 1L << 40, 1_000_000_007, -9, Long.MIN_VALUE
  };
  private static final int[] OPERATORS = {
    Opcodes.IADD, Opcodes.ISUB, Opcodes.IMUL, Opcodes.IAND, Opcodes.IOR, Opcodes.IXOR
  };
  private static final int[] SHIFTS = {Opcodes.ISHL, Opcodes.ISHR, Opcodes.IUSHR};
  private static final boolean HAS_CEILING = Runtime.version().feature() >= 18;

  private final Code code;
  private final Consumer<Node> statements;

  Expressions(Code code, Consumer<Node> statements) {
    this.code = code;
    this.statements = statements;
  }

  void write(Node node) {
    int choice = node.choice();
    switch (node.kind()) {
      case CONSTANT -> code.push(CONSTANTS[choice % CONSTANTS.length]);
      case LOCAL ->
          code.local(Opcodes.ILOAD, choice % 16 == 15 ? Code.EXTRA : Code.FIRST_INT + choice % 3);
      case COUNTER -> code.counter(choice);
      case FIELD -> field(choice);
      case LENGTH -> {
        array(choice);
        code.op(Opcodes.ARRAYLENGTH);
      }
      case ELEMENT -> {
        array(choice);
        code.counter(choice / 6);
        code.op(
            choice % 6 == 0 ? Opcodes.BALOAD : choice % 6 == 1 ? Opcodes.CALOAD : Opcodes.IALOAD);
      }
      case CONDITIONAL -> conditional(node);
      case NULL_INDEX -> {
        code.worldField("others", "[L" + Code.WORLD + ";");
        write(node.child(0));
        code.op(Opcodes.AALOAD);
        code.method.visitFieldInsn(Opcodes.GETFIELD, Code.WORLD, "number", "I");
      }
      case AFTER_STATEMENT -> {
        write(node.child(1));
        statements.accept(node.child(0));
      }
      case CONSTRUCTED -> {
        code.method.visitTypeInsn(Opcodes.NEW, Code.WORLD);
        code.op(Opcodes.DUP);
        write(node.child(0));
        code.method.visitMethodInsn(Opcodes.INVOKESPECIAL, Code.WORLD, "<init>", "(I)V", false);
        code.method.visitFieldInsn(Opcodes.GETFIELD, Code.WORLD, "number", "I");
      }
      case LONG_CONSTANT -> code.push(LONG_CONSTANTS[choice % LONG_CONSTANTS.length]);
      case LONG_LOCAL -> code.local(Opcodes.LLOAD, Code.FIRST_LONG + choice % 3 * 2);
      case LONG_FIELD -> code.worldField("wide", "J");
      default -> {
        node.children().forEach(this::write);
        combine(node.kind(), choice);
      }
    }
  }

  /**
   * Divides the two values on the stack. An even choice gives a quotient, the next its remainder.
   */
  void divide(boolean wide, int choice) {
    boolean remainder = choice % 2 == 1;
    String descriptor = wide ? "(JJ)J" : "(II)I";
    int family = choice / 2 % 6;
    code.newLine();
    if (family == 3) {
      code.call(
          wide ? "java/lang/Long" : "java/lang/Integer",
          remainder ? "remainderUnsigned" : "divideUnsigned",
          descriptor);
    } else if (family > 3) {
      String rounding = family == 5 && HAS_CEILING ? "ceil" : "floor";
      boolean mixed = wide && choice / 12 % 2 == 0;
      if (mixed) {
        code.op(Opcodes.L2I);
      }
      code.call(
          "java/lang/Math",
          rounding + (remainder ? "Mod" : "Div"),
          !mixed ? descriptor : remainder ? "(JI)I" : "(JI)J");
      if (mixed && remainder) {
        code.op(Opcodes.I2L);
      }
    } else {
      code.op((remainder ? Opcodes.IREM : Opcodes.IDIV) + (wide ? 1 : 0));
    }
  }

  private void combine(Node.Kind kind, int choice) {
    switch (kind) {
      case UNARY -> {
        if (choice % 5 == 4) {
          code.call("java/lang/Math", "abs", "(I)I");
        } else {
          code.op(new int[] {Opcodes.INEG, Opcodes.I2B, Opcodes.I2C, Opcodes.I2S}[choice % 5]);
        }
      }
      case BINARY, LONG_BINARY -> binary(kind == Node.Kind.LONG_BINARY, choice % 11);
      case DIVISION, LONG_DIVISION -> divide(kind == Node.Kind.LONG_DIVISION, choice);
      case NARROWED -> code.op(Opcodes.L2I);
      case WIDENED -> code.op(Opcodes.I2L);
      default -> throw new IllegalArgumentException(kind + " is no expression");
    }
  }

  private void binary(boolean wide, int choice) {
    if (choice < 6) {
      code.op(OPERATORS[choice] + (wide ? 1 : 0));
    } else if (choice >= 9) {
      code.call("java/lang/Math", choice == 9 ? "min" : "max", wide ? "(JJ)J" : "(II)I");
    } else if (wide) {
      code.op(Opcodes.L2I, SHIFTS[choice - 6] + 1);
    } else {
      code.op(SHIFTS[choice - 6]);
    }
  }

  private void field(int choice) {
    switch (choice % 4) {
      case 0 -> code.worldField("number", "I");
      case 1 -> {
        code.worldField("next", "L" + Code.WORLD + ";");
        code.method.visitFieldInsn(Opcodes.GETFIELD, Code.WORLD, "number", "I");
      }
      case 2 -> code.method.visitFieldInsn(Opcodes.GETSTATIC, code.owner, "shared", "I");
      default -> {
        code.local(Opcodes.ALOAD, Code.THIS);
        code.method.visitFieldInsn(
            Opcodes.GETFIELD, code.owner, choice % 5 == 0 ? "pulse" : "own", "I");
      }
    }
  }

  private void array(int choice) {
    switch (choice % 6) {
      case 0 -> code.worldField("bytes", "[B");
      case 1 -> code.worldField("chars", "[C");
      case 2 -> code.local(Opcodes.ALOAD, Code.OUT);
      default -> code.local(Opcodes.ALOAD, Code.INTS);
    }
  }

  private void conditional(Node node) {
    Label otherwise = new Label();
    Label end = new Label();
    write(node.child(0));
    write(node.child(1));
    code.jump(Opcodes.IF_ICMPEQ + node.choice() % 6, otherwise);
    write(node.child(2));
    code.jump(Opcodes.GOTO, end);
    code.mark(otherwise);
    write(node.child(3));
    code.mark(end);
  }
}
