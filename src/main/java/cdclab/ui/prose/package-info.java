/** Markdown drawn natively, and the glossary that its terms lead to. */
@NullMarked
package cdclab.ui.prose;

import org.jspecify.annotations.NullMarked;
