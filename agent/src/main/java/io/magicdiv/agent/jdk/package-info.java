/**
 * Stand-ins for parts of the JDK that javac does not show: internal ones, and those that came after
 * release 17. The build renames each to the real class, and leaves these out of the jar.
 */
@NullMarked
package io.magicdiv.agent.jdk;

import org.jspecify.annotations.NullMarked;
