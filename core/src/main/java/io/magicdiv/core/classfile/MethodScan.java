package io.magicdiv.core.classfile;

/**
 * What the raw bytes show of one method.
 *
 * @param divides whether it holds any division
 * @param promising whether a division in it might be rewritten without a profile
 * @param frameSlots the slots of all its stack map frames, were each written out in full
 * @param hasUnknownAttribute whether its code has an attribute that ASM cannot keep up to date
 */
public record MethodScan(
    int codeLength,
    boolean divides,
    boolean promising,
    long frameSlots,
    boolean hasUnknownAttribute) {
  static final MethodScan NO_CODE = new MethodScan(0, false, false, 0, false);
}
