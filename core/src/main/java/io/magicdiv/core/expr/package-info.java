/**
 * Typed expression graphs, such as {@code (x * m >> s) - (x >> 31)}, with folding, comparisons as
 * masks, and intervals. Knows nothing of ASM.
 */
@NullMarked
package io.magicdiv.core.expr;

import org.jspecify.annotations.NullMarked;
