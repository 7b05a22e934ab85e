package io.magicdiv.core.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** The method under construction: its locals, and short ways to write common instructions. */
final class Code {
  static final String WORLD = Type.getInternalName(World.class);
  static final String DESCRIPTOR = "(L" + WORLD + ";IIIJJ)J";

  static final int THIS = 0;
  static final int WORLD_SLOT = 1;
  static final int FIRST_INT = 2;
  static final int FIRST_LONG = 5;
  static final int HASH = 9;
  static final int INTS = 11;
  static final int OUT = 12;
  static final int REUSED = 13;

  /** Two ints that loops carry, handlers pass on, and the method's result depends on. */
  static final int EXTRA = 15;

  static final int FIRST_FREE = 17;

  /** How many classes there are whose initialisers change what the method reads. */
  static final int LAZY_CLASSES = 3;

  final MethodNode method = new MethodNode(Opcodes.ACC_PUBLIC, "run", DESCRIPTOR, null, null);
  final String owner;

  /** The counters of the enclosing loops, the innermost last. */
  final List<Integer> counters = new ArrayList<>();

  int nextSlot = FIRST_FREE;
  private int line;

  Code(String owner) {
    this.owner = owner;
  }

  void op(int... opcodes) {
    IntStream.of(opcodes).forEach(method::visitInsn);
  }

  void local(int opcode, int slot) {
    method.visitVarInsn(opcode, slot);
  }

  void push(Object constant) {
    method.visitLdcInsn(constant);
  }

  void worldField(String name, String descriptor) {
    local(Opcodes.ALOAD, WORLD_SLOT);
    method.visitFieldInsn(Opcodes.GETFIELD, WORLD, name, descriptor);
  }

  void call(String type, String name, String descriptor) {
    method.visitMethodInsn(Opcodes.INVOKESTATIC, type, name, descriptor, false);
  }

  void jump(int opcode, Label target) {
    method.visitJumpInsn(opcode, target);
  }

  Label mark(Label label) {
    method.visitLabel(label);
    return label;
  }

  void newLine() {
    method.visitLineNumber(++line, mark(new Label()));
  }

  /** Folds the long on top of the stack into the hash that the method returns. */
  void accumulate() {
    local(Opcodes.LLOAD, HASH);
    push(31L);
    op(Opcodes.LMUL, Opcodes.LADD);
    local(Opcodes.LSTORE, HASH);
  }

  /** Pushes an enclosing loop's counter, mostly the innermost; outside any loop, a constant. */
  void counter(int choice) {
    if (counters.isEmpty()) {
      push(choice % 40);
    } else {
      local(Opcodes.ILOAD, counters.get(choice % 5 == 0 ? 0 : counters.size() - 1));
    }
  }
}
