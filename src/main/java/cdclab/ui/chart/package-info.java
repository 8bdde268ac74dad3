/** Charts of the lab's trends, drawn by JFreeChart in the window's theme. */
@NullMarked
package cdclab.ui.chart;

import org.jspecify.annotations.NullMarked;
