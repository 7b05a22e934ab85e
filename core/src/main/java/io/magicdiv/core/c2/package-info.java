/**
 * What must be kept from C2 for safety. Before JDK 22 it can abort the JVM as it vectorises a
 * reduction whose term has another use, as in {@code out[i] = v / 7; sum += v}. A real division
 * keeps it from trying, so what replaces one must too.
 */
@NullMarked
package io.magicdiv.core.c2;

import org.jspecify.annotations.NullMarked;
