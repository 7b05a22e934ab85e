/** Ordinary programs. Each prints its result on stdout and its best time on stderr. */
@NullMarked
package io.magicdiv.examples;

import org.jspecify.annotations.NullMarked;
