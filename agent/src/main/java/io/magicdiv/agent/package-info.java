/**
 * The {@code -javaagent} entry. Code on the start-up path avoids lambdas, whose linking is slow.
 */
@NullMarked
package io.magicdiv.agent;

import org.jspecify.annotations.NullMarked;
