/** Turns plans into instructions and stack map frames, without loading any class. */
@NullMarked
package io.magicdiv.core.emission;

import org.jspecify.annotations.NullMarked;
