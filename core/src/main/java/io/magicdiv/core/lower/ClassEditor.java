package io.magicdiv.core.lower;

import io.magicdiv.core.scan.ClassScan;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Parses only the methods that may change, and copies the rest of the class as it is. */
public final class ClassEditor {
  private static final int MAX_BYTES_READ_WHOLE = 256 << 10;

  private final int size;
  private final ClassReader reader;
  private final ClassNode type;

  /** Reads the class, with the code of the methods whose positions are {@code wanted}. */
  public ClassEditor(byte[] bytes, BitSet wanted) {
    size = bytes.length;
    reader = new ClassReader(bytes);
    type = new SelectedMethods(wanted);
    reader.accept(type, ClassReader.EXPAND_FRAMES);
  }

  /**
   * Returns the whole class without frames or debug information; or, if it is large, only what was
   * wanted.
   */
  public ClassNode withAllCode() {
    if (size > MAX_BYTES_READ_WHOLE) {
      return type;
    }
    return whole(reader);
  }

  /** Returns a class with all its code, but without frames or debug information. */
  public static ClassNode whole(byte[] bytes) {
    return whole(new ClassReader(bytes));
  }

  private static ClassNode whole(ClassReader reader) {
    ClassNode whole = new ClassNode();
    reader.accept(whole, ClassReader.SKIP_FRAMES | ClassReader.SKIP_DEBUG);
    return whole;
  }

  /** Returns the class. Methods that were not wanted have no code. */
  public ClassNode type() {
    return type;
  }

  /**
   * Returns the class with the edits to the methods at the given positions, and no others; or null
   * if its constant pool overflows.
   */
  public byte @Nullable [] write(BitSet changed, boolean marked) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Replacer(writer, type.methods, changed), 0);
    if (marked) {
      writer.visitAttribute(new Marker());
    }
    try {
      return writer.toByteArray();
    } catch (ClassTooLargeException e) {
      return null;
    }
  }

  private static final class SelectedMethods extends ClassNode {
    private final BitSet wanted;

    SelectedMethods(BitSet wanted) {
      super(Opcodes.ASM9);
      this.wanted = wanted;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
      return wanted.get(methods.size() - 1) ? method : null;
    }
  }

  private static final class Replacer extends ClassVisitor {
    private final List<MethodNode> methods;
    private final BitSet changed;
    private int position;

    Replacer(ClassWriter writer, List<MethodNode> methods, BitSet changed) {
      super(Opcodes.ASM9, writer);
      this.methods = methods;
      this.changed = changed;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      int current = position++;
      if (!changed.get(current)) {
        return super.visitMethod(access, name, descriptor, signature, exceptions);
      }
      methods.get(current).accept(cv);
      return null;
    }
  }

  /** Has no contents, so tools that renumber the constant pool cannot damage it. */
  private static final class Marker extends Attribute {
    Marker() {
      super(ClassScan.MARKER);
    }

    @Override
    protected ByteVector write(
        ClassWriter writer, byte[] code, int length, int maxStack, int maxLocals) {
      return new ByteVector();
    }
  }
}
