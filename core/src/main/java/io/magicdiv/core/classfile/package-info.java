/**
 * Reads raw class bytes without ASM, so that the many classes with nothing to rewrite cost little.
 */
@NullMarked
package io.magicdiv.core.classfile;

import org.jspecify.annotations.NullMarked;
