/**
 * The kernels that are legal for a loop. It knows no costs: under the agent a race chooses among
 * them, and offline an estimate does.
 */
@NullMarked
package io.magicdiv.core.kernel;

import org.jspecify.annotations.NullMarked;
