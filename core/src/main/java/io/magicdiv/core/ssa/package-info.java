/**
 * Turns a method into blocks, loops and <em>values</em>, each of which is assigned once. What this
 * package says of liveness, ranges and equal reads is proved, as no guard stands behind it. Edits
 * nothing.
 */
@NullMarked
package io.magicdiv.core.ssa;

import org.jspecify.annotations.NullMarked;
