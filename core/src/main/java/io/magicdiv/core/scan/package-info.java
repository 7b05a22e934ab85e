/**
 * Reads raw class bytes without ASM. It finds the divisions and the <em>outlines</em> of the loops
 * around them, which is all that the agent needs to know of a class as it loads.
 */
@NullMarked
package io.magicdiv.core.scan;

import org.jspecify.annotations.NullMarked;
