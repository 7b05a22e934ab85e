package io.magicdiv.agent.hook;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stack traces leave the method out. */
@Retention(RetentionPolicy.RUNTIME)
@interface Hidden {}
