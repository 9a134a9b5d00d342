/* Prints the time and the RAM that an example takes. A product needs none of this. */
#ifndef REPORT_H
#define REPORT_H

void report_start(void);

/* Prints `verdict` followed by `detail`, and then the figures. Both lines start with `who`. */
void report_finish(const char *who, const char *verdict, const char *detail);

#endif
