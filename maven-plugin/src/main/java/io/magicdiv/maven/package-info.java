/** The Maven goal. */
@NullMarked
package io.magicdiv.maven;

import org.jspecify.annotations.NullMarked;
