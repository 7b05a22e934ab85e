/**
 * Turns plans into instructions and stack map frames, in place or in a class of their own, without
 * loading any class.
 */
@NullMarked
package io.magicdiv.core.lower;

import org.jspecify.annotations.NullMarked;
