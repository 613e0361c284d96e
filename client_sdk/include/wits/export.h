// Marks what the shared libraries export. Valid C and C++.
#ifndef WITS_EXPORT_H_
#define WITS_EXPORT_H_

#if !defined(_WIN32)
#define WITS_EXPORT __attribute__((visibility("default")))
#elif defined(WITS_BUILDING_DLL)
#define WITS_EXPORT __declspec(dllexport)
#else
#define WITS_EXPORT  // Only functions are exported, and they need no dllimport.
#endif

#endif  // WITS_EXPORT_H_
