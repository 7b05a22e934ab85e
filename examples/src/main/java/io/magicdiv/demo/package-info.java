/** Runs the examples with and without the agent. */
@NullMarked
package io.magicdiv.demo;

import org.jspecify.annotations.NullMarked;
