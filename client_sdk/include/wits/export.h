// Marks what the shared libraries export. Valid C and C++.
#ifndef WITS_EXPORT_H_
#define WITS_EXPORT_H_

#define WITS_EXPORT __attribute__((visibility("default")))

#endif  // WITS_EXPORT_H_
