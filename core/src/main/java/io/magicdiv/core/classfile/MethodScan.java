package io.magicdiv.core.classfile;

/**
 * What the raw bytes show of one method.
 *
 * @param divides whether it holds any division
 * @param promising whether a division in it might be rewritten without a profile
 */
public record MethodScan(int codeLength, boolean divides, boolean promising) {
  static final MethodScan NO_CODE = new MethodScan(0, false, false);
}
