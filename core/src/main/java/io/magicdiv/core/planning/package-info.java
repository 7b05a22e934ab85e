/**
 * Decides, for a site and a target JVM, on a form and a sequence or on a reason to leave it alone.
 */
@NullMarked
package io.magicdiv.core.planning;

import org.jspecify.annotations.NullMarked;
