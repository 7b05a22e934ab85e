/** Applies the rewriter to class files, directories and archives on disk. */
@NullMarked
package io.magicdiv.offline;

import org.jspecify.annotations.NullMarked;
