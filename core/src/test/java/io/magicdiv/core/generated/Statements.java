package io.magicdiv.core.generated;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/** Writes the bytecode of statement nodes, in layouts that various compilers produce. */
final class Statements {
  private final Code code;
  private final Hazards hazards;
  private final Expressions expressions;

  /** Where a jump may go from here: the ends of the enclosing loops' bodies, and past the loops. */
  private List<Label> exits = new ArrayList<>();

  Statements(Code code) {
    this.code = code;
    this.hazards = new Hazards(code);
    this.expressions = new Expressions(code, node -> confined(() -> write(node)));
  }

  void write(Node node) {
    int choice = node.choice();
    code.newLine();
    switch (node.kind()) {
      case SEQUENCE -> node.children().forEach(this::write);
      case ASSIGN, ASSIGN_LONG -> {
        boolean wide = node.kind() == Node.Kind.ASSIGN_LONG;
        expressions.write(node.child(0));
        code.local(
            wide ? Opcodes.LSTORE : Opcodes.ISTORE,
            wide ? Code.FIRST_LONG + choice % 2 * 2 : Code.FIRST_INT + choice % 3);
      }
      case ACCUMULATE -> {
        expressions.write(node.child(0));
        code.accumulate();
      }
      case STORE -> {
        code.local(Opcodes.ALOAD, Code.OUT);
        code.counter(choice);
        expressions.write(node.child(0));
        code.op(Opcodes.IASTORE);
      }
      case PUT_FIELD -> {
        code.local(Opcodes.ALOAD, choice % 2);
        expressions.write(node.child(0));
        code.method.visitFieldInsn(
            Opcodes.PUTFIELD,
            choice % 2 == 0 ? code.owner : Code.WORLD,
            choice % 2 == 0 ? "own" : "number",
            "I");
      }
      case CALL -> {
        code.local(Opcodes.ALOAD, Code.WORLD_SLOT);
        expressions.write(node.child(0));
        code.method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, Code.WORLD, "note", "(J)V", false);
      }
      case JUMP -> {
        expressions.write(node.child(0));
        Label next = new Label();
        code.jump(
            Opcodes.IFEQ + choice % 6,
            exits.isEmpty() ? next : exits.get(choice / 6 % exits.size()));
        code.mark(next);
      }
      case CARRY -> hazards.carry(choice);
      case SET_IN_TRY -> hazards.setInTry(choice, () -> expressions.write(node.child(0)));
      case BARRIER -> hazards.barrier(choice);
      case ARRAY_LOOP -> hazards.arrayLoop(choice, () -> confined(() -> write(node.child(0))));
      case PAIR -> pair(node);
      case IF, SWITCH -> branch(node);
      case ZERO_TEST -> zeroTest(node);
      case LOOP -> loop(node);
      case IRREDUCIBLE -> irreducible(node);
      case TRY, LOCK -> guarded(node);
      default -> reuseSlot(node);
    }
  }

  /** No jump may leave code that runs under a lock or with values on the stack. */
  private void confined(Runnable body) {
    List<Label> outer = exits;
    exits = new ArrayList<>();
    body.run();
    exits = outer;
  }

  private void pair(Node node) {
    for (int half = 0; half < 2; half++) {
      expressions.write(node.child(0));
      expressions.write(node.child(1));
      expressions.divide(false, node.choice() ^ half);
      code.op(Opcodes.I2L);
      code.accumulate();
      if (half == 0 && (node.choice() % 5 < 2 || node.child(2).kind() == Node.Kind.BARRIER)) {
        write(node.child(2));
      }
    }
  }

  private void zeroTest(Node node) {
    boolean wide = node.choice() % 7 < 3;
    expressions.write(node.child(wide ? 2 : 0));
    expressions.write(node.child(1));
    code.op(wide ? Opcodes.I2L : Opcodes.NOP);
    expressions.divide(wide, node.choice() | 1);
    if (wide) {
      code.op(Opcodes.LCONST_0, Opcodes.LCMP);
    }
    Label skip = new Label();
    code.jump(Opcodes.IFEQ + node.choice() % 2, skip);
    code.op(Opcodes.LCONST_1);
    code.accumulate();
    code.mark(skip);
  }

  private void branch(Node node) {
    Label first = new Label();
    Label second = new Label();
    Label end = new Label();
    expressions.write(node.child(0));
    if (node.kind() == Node.Kind.IF) {
      expressions.write(node.child(1));
      code.jump(Opcodes.IF_ICMPEQ + node.choice() % 6, second);
    } else if (node.choice() % 2 == 0) {
      code.method.visitTableSwitchInsn(0, 1, first, second, end);
    } else {
      code.method.visitLookupSwitchInsn(second, new int[] {1, 7}, new Label[] {first, end});
    }
    code.mark(first);
    write(node.child(node.children().size() - 2));
    code.jump(Opcodes.GOTO, end);
    code.mark(second);
    write(node.child(node.children().size() - 1));
    code.mark(end);
  }

  private void loop(Node node) {
    int layout = node.choice() % 7;
    int counter = code.nextSlot++;
    int bound = code.nextSlot++;
    expressions.write(node.child(0));
    if (node.choice() / 21 % 4 == 0) {
      code.push(-1);
      code.op(Opcodes.IXOR);
    }
    code.push(
        code.counters.isEmpty()
            ? node.choice() / 7 % 3 == 0 ? World.LENGTH - 1 : 63
            : code.counters.size() == 1 ? 23 : 3);
    code.op(Opcodes.IAND);
    code.local(Opcodes.ISTORE, layout == 3 ? counter : bound);
    code.op(Opcodes.ICONST_0);
    code.local(Opcodes.ISTORE, layout == 3 ? bound : counter);
    Label top = new Label();
    Label test = new Label();
    Label step = new Label();
    Label end = new Label();
    int goesOn =
        layout == 3 ? Opcodes.IF_ICMPGT : layout == 4 ? Opcodes.IF_ICMPNE : Opcodes.IF_ICMPLT;
    boolean testsAtBottom = layout == 1 || layout == 2;
    if (layout == 1) {
      code.jump(Opcodes.GOTO, test);
    }
    code.mark(top);
    if (!testsAtBottom) {
      compare(counter, bound, (goesOn + 1 ^ 1) - 1, end);
    }
    code.counters.add(counter);
    exits.addAll(List.of(step, end));
    write(node.child(1));
    exits.subList(exits.size() - 2, exits.size()).clear();
    code.counters.remove(code.counters.size() - 1);
    code.mark(step);
    code.method.visitIincInsn(counter, layout == 3 ? -1 : layout == 5 ? 2 : 1);
    code.mark(test);
    if (testsAtBottom) {
      compare(counter, bound, goesOn, top);
    } else if (node.choice() % 11 == 0) {
      code.local(Opcodes.ILOAD, counter);
      code.method.visitTableSwitchInsn(0, 0, top, top);
    } else {
      code.jump(Opcodes.GOTO, top);
    }
    code.mark(end);
    code.nextSlot -= 2;
  }

  private void compare(int left, int right, int opcode, Label target) {
    code.local(Opcodes.ILOAD, left);
    code.local(Opcodes.ILOAD, right);
    code.jump(opcode, target);
  }

  private void irreducible(Node node) {
    int fuel = code.nextSlot++;
    Label middle = new Label();
    code.push(20);
    code.local(Opcodes.ISTORE, fuel);
    expressions.write(node.child(0));
    code.jump(Opcodes.IFLT, middle);
    Label top = code.mark(new Label());
    write(node.child(1));
    code.mark(middle);
    write(node.child(2));
    code.method.visitIincInsn(fuel, -1);
    code.local(Opcodes.ILOAD, fuel);
    code.jump(Opcodes.IFGT, top);
    code.nextSlot--;
  }

  private void guarded(Node node) {
    boolean locks = node.kind() == Node.Kind.LOCK;
    Label end = new Label();
    Label handler = new Label();
    Label after = new Label();
    monitor(locks, Opcodes.MONITORENTER);
    Label start = code.mark(new Label());
    if (locks) {
      confined(() -> write(node.child(0)));
    } else {
      write(node.child(0));
    }
    monitor(locks, Opcodes.MONITOREXIT);
    code.op(Opcodes.NOP);
    code.mark(end);
    code.jump(Opcodes.GOTO, after);
    code.mark(handler);
    code.method.visitTryCatchBlock(
        start, end, handler, locks ? null : "java/lang/RuntimeException");
    if (locks) {
      monitor(true, Opcodes.MONITOREXIT);
      code.method.visitTryCatchBlock(handler, code.mark(new Label()), handler, null);
      code.op(Opcodes.ATHROW);
    } else {
      code.call(Code.WORLD, "describe", "(Ljava/lang/Throwable;)I");
      code.op(Opcodes.I2L);
      code.accumulate();
      write(node.child(1));
    }
    code.mark(after);
  }

  private void monitor(boolean wanted, int opcode) {
    if (wanted) {
      code.local(Opcodes.ALOAD, Code.WORLD_SLOT);
      code.op(opcode);
    }
  }

  /** Gives one slot an int, a long or a reference, so that its type differs from path to path. */
  private void reuseSlot(Node node) {
    expressions.write(node.child(0));
    if (node.choice() % 3 == 0) {
      code.local(Opcodes.ISTORE, Code.REUSED + node.choice() % 2);
      code.local(Opcodes.ILOAD, Code.REUSED + node.choice() % 2);
    } else if (node.choice() % 3 == 1) {
      code.local(Opcodes.ALOAD, Code.INTS);
      code.local(Opcodes.ASTORE, Code.REUSED);
    }
    code.op(Opcodes.I2L);
    if (node.choice() % 3 == 2) {
      code.local(Opcodes.LSTORE, Code.REUSED);
      code.local(Opcodes.LLOAD, Code.REUSED);
    }
    code.accumulate();
  }
}
