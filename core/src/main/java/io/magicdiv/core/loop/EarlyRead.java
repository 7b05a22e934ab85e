package io.magicdiv.core.loop;

import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * A value that can be fetched in front of a loop: a local, or a chain of field reads and lengths
 * that starts at a local or at a static field. Any reference on the way may be null.
 *
 * @param slot the local that starts the chain, or -1 if the first step is a static field
 * @param neverNull whether that local is {@code this}
 * @param steps the loop's own instructions, which take one value to the next
 * @param mayFailToLink whether a step names a field that this class cannot vouch for
 */
public record EarlyRead(
    int slot, boolean neverNull, List<AbstractInsnNode> steps, boolean mayFailToLink) {
  /** Returns a name that equal reads share. */
  String path() {
    StringBuilder path = new StringBuilder("local").append(slot);
    for (AbstractInsnNode step : steps) {
      path.append(
          step instanceof FieldInsnNode field
              ? "." + field.owner + ";" + field.name + ";" + field.desc
              : ".length");
    }
    return path.toString();
  }
}
