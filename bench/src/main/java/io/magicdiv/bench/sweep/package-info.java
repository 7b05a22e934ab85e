/**
 * Generates many loop shapes and times each with and without the agent, to find any that got
 * slower.
 */
@NullMarked
package io.magicdiv.bench.sweep;

import org.jspecify.annotations.NullMarked;
