package io.magicdiv.core.generated;

import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Writes the statements that put analysis to the test where no run-time guard stands behind it. */
record Hazards(Code code) {
  /** Passes a value from one trip to the next in an extra local. */
  void carry(int choice) {
    if (choice % 2 == 0) {
      code.method.visitIincInsn(Code.EXTRA + choice / 2 % 2, 1);
    } else {
      code.local(Opcodes.ILOAD, Code.EXTRA + 1);
      code.local(Opcodes.ISTORE, Code.EXTRA);
      code.counter(1);
      code.local(Opcodes.ISTORE, Code.EXTRA + 1);
    }
  }

  /** Sets an extra local, unless an exception leaves its old value to pass through the handler. */
  void setInTry(int choice, Runnable value) {
    Label start = code.mark(new Label());
    Label handler = new Label();
    Label after = new Label();
    value.run();
    code.local(Opcodes.ISTORE, Code.EXTRA + choice % 2);
    Label end = code.mark(new Label());
    code.jump(Opcodes.GOTO, after);
    code.mark(handler);
    code.op(Opcodes.POP);
    code.mark(after);
    code.method.visitTryCatchBlock(start, end, handler, "java/lang/RuntimeException");
  }

  /** Runs an initialiser, or synchronises, with no call to show for it. */
  void barrier(int choice) {
    String lazy = "Lazy" + choice % Code.LAZY_CLASSES;
    switch (choice / Code.LAZY_CLASSES % 4) {
      case 0 -> {
        code.local(Opcodes.ALOAD, Code.THIS);
        code.method.visitFieldInsn(Opcodes.GETFIELD, code.owner, "pulse", "I");
        code.op(Opcodes.POP);
      }
      case 1 -> {
        code.op(Opcodes.ICONST_1);
        code.method.visitFieldInsn(Opcodes.PUTSTATIC, lazy, "value", "I");
      }
      default -> {
        code.method.visitFieldInsn(Opcodes.GETSTATIC, lazy, "value", "I");
        code.op(Opcodes.POP);
      }
    }
  }

  /** Divides the elements of two long arrays, and then does the rest of the trip. */
  void arrayLoop(int choice, Runnable rest) {
    int counter = code.nextSlot;
    int arrays = counter + 1;
    code.nextSlot += 4;
    List<String> names = List.of("quotients", "dividends", "divisors");
    for (int index = 0; index < names.size(); index++) {
      code.worldField(names.get(index), "[I");
      code.local(Opcodes.ASTORE, arrays + index);
    }
    code.push(choice % 5);
    code.local(Opcodes.ISTORE, counter);
    Label top = code.mark(new Label());
    Label end = new Label();
    code.local(Opcodes.ILOAD, counter);
    code.push(World.LONG_LENGTH - choice % 7 * 20);
    code.jump(Opcodes.IF_ICMPGE, end);
    for (int index = 0; index < names.size(); index++) {
      code.local(Opcodes.ALOAD, arrays + index);
      code.local(Opcodes.ILOAD, counter);
      code.op(index == 0 ? Opcodes.NOP : Opcodes.IALOAD);
    }
    code.op(choice % 2 == 0 ? Opcodes.IDIV : Opcodes.IREM, Opcodes.IASTORE);
    code.counters.add(counter);
    rest.run();
    code.counters.remove(code.counters.size() - 1);
    code.method.visitIincInsn(counter, 1);
    code.jump(Opcodes.GOTO, top);
    code.mark(end);
    code.nextSlot -= 4;
  }
}
