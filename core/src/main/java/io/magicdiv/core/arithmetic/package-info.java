/** Division sequences as typed expression graphs, each with its proof. Knows nothing of ASM. */
@NullMarked
package io.magicdiv.core.arithmetic;

import org.jspecify.annotations.NullMarked;
