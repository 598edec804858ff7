/* The serial protocol: see docs/reference/serial-protocol.md. Nothing here waits. */
#ifndef LINK_H
#define LINK_H

#include <stdbool.h>

#include "motor.h"

void link_init(void);
void link_listen(void);
/* False while the last report is still going out. */
bool link_report(const struct status *status, uint16_t knob);

#endif
