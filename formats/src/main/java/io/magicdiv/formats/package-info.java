/** Reads and writes the files that users keep. docs/formats.md specifies them. */
@NullMarked
package io.magicdiv.formats;

import org.jspecify.annotations.NullMarked;
