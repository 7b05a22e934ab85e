/** The Maven goals. */
@NullMarked
package io.magicdiv.maven;

import org.jspecify.annotations.NullMarked;
