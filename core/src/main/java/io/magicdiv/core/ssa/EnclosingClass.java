package io.magicdiv.core.ssa;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** The class whose methods are analysed. Other classes are never loaded, so they are unknown. */
public final class EnclosingClass {
  private final String name;
  private final boolean hasInitialiser;
  private final Map<String, Integer> fieldAccess = new HashMap<>();

  public EnclosingClass(ClassNode type) {
    name = type.name;
    boolean runsCode = !"java/lang/Object".equals(type.superName) || !type.interfaces.isEmpty();
    for (MethodNode method : type.methods) {
      runsCode |= method.name.equals("<clinit>");
    }
    hasInitialiser = runsCode;
    for (FieldNode field : type.fields) {
      fieldAccess.put(field.name + ":" + field.desc, field.access);
    }
  }

  /** Returns the internal name, with slashes. */
  public String name() {
    return name;
  }

  /** Returns whether this class itself declares the field, as the kind that the access expects. */
  public boolean declares(FieldInsnNode field) {
    Integer access = access(field);
    boolean expectsStatic = isStatic(field);
    return access != null && expectsStatic == ((access & Opcodes.ACC_STATIC) != 0);
  }

  static boolean isStatic(FieldInsnNode field) {
    return field.getOpcode() == Opcodes.GETSTATIC || field.getOpcode() == Opcodes.PUTSTATIC;
  }

  /** Returns whether the field is known not to be volatile, which another class's might be. */
  public boolean declaresPlain(FieldInsnNode field) {
    return declares(field) && !declaresWith(field, Opcodes.ACC_VOLATILE);
  }

  /**
   * Returns whether the method can use this class's static fields without waiting or failing. A
   * static method's caller has waited already. But an instance can reach another thread while the
   * class's or a supertype's initialiser is running, and can outlive one that failed.
   */
  boolean isInitialisedFor(MethodNode method) {
    return !hasInitialiser || (method.access & Opcodes.ACC_STATIC) != 0;
  }

  /** Returns whether this class declares the field with all of the given flags. */
  public boolean declaresWith(FieldInsnNode field, int flags) {
    Integer access = access(field);
    return access != null && (access & flags) == flags;
  }

  private @Nullable Integer access(FieldInsnNode field) {
    return field.owner.equals(name) ? fieldAccess.get(field.name + ":" + field.desc) : null;
  }
}
