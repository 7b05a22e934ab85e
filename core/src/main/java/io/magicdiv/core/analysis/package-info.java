/**
 * Finds divisions and works out their loops, their operands' origins and their ranges. Edits
 * nothing.
 */
@NullMarked
package io.magicdiv.core.analysis;

import org.jspecify.annotations.NullMarked;
