package io.magicdiv.agent.hook;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT never inlines the method. */
@Retention(RetentionPolicy.RUNTIME)
@interface DontInline {}
