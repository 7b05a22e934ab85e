/**
 * Data about processors ({@link io.magicdiv.core.target.Costs}) and about HotSpot ({@link
 * io.magicdiv.core.target.Jit}). Every threshold and release number that steers a plan is here. A
 * wrong one costs speed, never a result.
 */
@NullMarked
package io.magicdiv.core.target;

import org.jspecify.annotations.NullMarked;
