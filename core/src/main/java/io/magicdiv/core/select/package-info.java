/**
 * Chooses among the plans for a method, by their saving, within the bytes and locals that the
 * method may grow by.
 */
@NullMarked
package io.magicdiv.core.select;

import org.jspecify.annotations.NullMarked;
