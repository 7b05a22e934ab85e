/**
 * The build moves this package into {@code java.lang.invoke}, for two intrinsics that are there.
 */
@NullMarked
package io.magicdiv.agent.invoke;

import org.jspecify.annotations.NullMarked;
