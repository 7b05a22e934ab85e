/** The entry points: class bytes in, class bytes and a report out. Does no I/O. */
@NullMarked
package io.magicdiv.core;

import org.jspecify.annotations.NullMarked;
