package io.magicdiv.core.lower;

/**
 * The internal names of what a kernel that is out of line uses.
 *
 * @param superclass has {@code enter}, the constant {@code NONE} and {@code startPass}
 * @param workspace has {@code acquire}, {@code numbered}, the buffers and {@code busy}
 */
public record KernelBase(String superclass, String workspace) {}
