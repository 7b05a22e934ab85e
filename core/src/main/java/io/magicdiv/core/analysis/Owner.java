package io.magicdiv.core.analysis;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** The class whose methods are analysed. Other classes are never loaded, so they are unknown. */
public final class Owner {
  private final String name;
  private final Map<String, Integer> fieldAccess = new HashMap<>();

  public Owner(ClassNode type) {
    name = type.name;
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
    boolean expectsStatic = field.getOpcode() == Opcodes.GETSTATIC;
    return access != null && expectsStatic == ((access & Opcodes.ACC_STATIC) != 0);
  }

  /** Returns whether this class declares the field with all of the given flags. */
  boolean declaresWith(FieldInsnNode field, int flags) {
    Integer access = access(field);
    return access != null && (access & flags) == flags;
  }

  private @Nullable Integer access(FieldInsnNode field) {
    return field.owner.equals(name) ? fieldAccess.get(field.name + ":" + field.desc) : null;
  }
}
