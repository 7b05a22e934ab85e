/** Measures magicdiv and writes the results for the documentation. */
@NullMarked
package io.magicdiv.bench;

import org.jspecify.annotations.NullMarked;
