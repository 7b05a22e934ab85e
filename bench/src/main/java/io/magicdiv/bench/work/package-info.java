/**
 * The work that is timed: ordinary code, hand-written twins of some of it, and calls of libraries.
 */
@NullMarked
package io.magicdiv.bench.work;

import org.jspecify.annotations.NullMarked;
