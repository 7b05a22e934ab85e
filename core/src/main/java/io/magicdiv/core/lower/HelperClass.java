package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A class of static methods over {@code (long x, long d)} that the JIT always inlines, if the class
 * belongs to the JDK's own loader.
 */
public final class HelperClass {
  public static final Expr X = Expr.input("x", NumberType.LONG);
  public static final Expr D = Expr.input("d", NumberType.LONG);

  /** The static {@code long[]} that the caller sets once, and whose elements are then constants. */
  public static final String TABLE = "table";

  static final String ANNOTATIONS = "Ljdk/internal/vm/annotation/";

  private final String name;
  private final ClassWriter writer = new ClassWriter(0);

  public HelperClass(String internalName) {
    name = internalName;
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
    writer
        .visitField(Opcodes.ACC_STATIC, TABLE, "[J", null, null)
        .visitAnnotation(ANNOTATIONS + "Stable;", true)
        .visitEnd();
  }

  /**
   * Adds a method that returns a {@code long}.
   *
   * @param lookups the parts of the result to read from the table, each with its index
   */
  public void add(String methodName, Expr result, Map<Expr, Expr> lookups) {
    MethodNode method = new MethodNode(Opcodes.ACC_STATIC, methodName, "(JJ)J", null, null);
    method.visitAnnotation(ANNOTATIONS + "ForceInline;", true).visitEnd();
    method.maxLocals = 4;
    Assembler out = new Assembler(method, 1);
    List<Expr> roots = new ArrayList<>(lookups.values());
    roots.add(result);
    ExprEmitter values = new ExprEmitter(out, Map.of(X, 0, D, 2), 4, roots);
    for (Map.Entry<Expr, Expr> lookup : lookups.entrySet()) {
      out.add(new FieldInsnNode(Opcodes.GETSTATIC, name, TABLE, "[J"));
      values.emit(lookup.getValue());
      out.op(Opcodes.LALOAD);
      out.op(lookup.getKey().type() == NumberType.INT ? Opcodes.L2I : Opcodes.NOP);
      values.bind(lookup.getKey());
    }
    values.emit(result.to(NumberType.LONG));
    out.op(Opcodes.LRETURN);
    method.instructions = out.code;
    method.accept(writer);
  }

  public byte[] toBytes() {
    return writer.toByteArray();
  }
}
