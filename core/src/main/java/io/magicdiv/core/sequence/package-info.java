/**
 * <em>Sequences</em>: ways to divide without the division instruction, as expression graphs, each
 * with its proof.
 */
@NullMarked
package io.magicdiv.core.sequence;

import org.jspecify.annotations.NullMarked;
