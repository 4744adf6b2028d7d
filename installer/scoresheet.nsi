; Installs for one user, with no administrator. The tournaments are in %LOCALAPPDATA%\Scoresheet, which is never touched.
; build.py defines VERSION, FILES and SETUP.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor zlib ; unpacks several times as fast as LZMA on an old laptop

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Scoresheet"
!define STARTER "$INSTDIR\python\pythonw.exe"
!define STARTER_ARGUMENTS "-m dashboard.shortcut"

Name "Scoresheet"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Scoresheet"
BrandingText "Scoresheet ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Scoresheet"
VIAddVersionKey /LANG=0 FileDescription "Scoresheet Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!define MUI_ICON "${FILES}/scoresheet.ico"
!define MUI_UNICON "${FILES}/scoresheet.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Start
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(TournamentsStay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses among these; the first is for all others.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Polish
!insertmacro MUI_LANGUAGE Dutch

LangString Welcome ${LANG_ENGLISH} "This puts Scoresheet on this computer, with a shortcut on the desktop. It needs no internet.$\n$\nAn older Scoresheet is updated, and your tournaments stay."
LangString Welcome ${LANG_POLISH} "Scoresheet zostanie zainstalowany na tym komputerze, ze skrótem na pulpicie. Internet nie jest potrzebny.$\n$\nStarsza wersja zostanie zaktualizowana, a turnieje pozostaną."
LangString Welcome ${LANG_DUTCH} "Hiermee komt Scoresheet op deze computer, met een snelkoppeling op het bureaublad. Internet is niet nodig.$\n$\nEen oudere Scoresheet wordt bijgewerkt, en uw toernooien blijven."
LangString TournamentsStay ${LANG_ENGLISH} "Scoresheet will be removed from this computer. Your tournaments stay."
LangString TournamentsStay ${LANG_POLISH} "Scoresheet zostanie usunięty z tego komputera. Turnieje pozostaną."
LangString TournamentsStay ${LANG_DUTCH} "Scoresheet wordt van deze computer verwijderd. Uw toernooien blijven."
LangString StillRunning ${LANG_ENGLISH} "Scoresheet is running. Open it with its shortcut and choose Quit. Then try again."
LangString StillRunning ${LANG_POLISH} "Scoresheet jest uruchomiony. Otwórz go skrótem i wybierz Zakończ. Potem spróbuj ponownie."
LangString StillRunning ${LANG_DUTCH} "Scoresheet is nog actief. Open het met de snelkoppeling en kies Afsluiten. Probeer het daarna opnieuw."
LangString OldWindows ${LANG_ENGLISH} "Scoresheet needs Windows 10 or newer."
LangString OldWindows ${LANG_POLISH} "Scoresheet wymaga systemu Windows 10 lub nowszego."
LangString OldWindows ${LANG_DUTCH} "Scoresheet heeft Windows 10 of nieuwer nodig."

; A running program cannot be opened for writing.
!macro WaitUntilEnded PROGRAM
    ${While} ${FileExists} "$INSTDIR\python\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\python\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
        Abort
    ${EndWhile}
!macroend

!macro RemoveProgram
    !insertmacro WaitUntilEnded python.exe
    !insertmacro WaitUntilEnded pythonw.exe ; which shows the window of a failed start
    !ifdef __UNINSTALL__
        !insertmacro ChangePath remove
    !endif
    ; Only beside our own uninstaller: /D= may name a folder that holds a Python of the user's.
    ${If} ${FileExists} "$INSTDIR\Uninstall Scoresheet.exe"
        RMDir /r "$INSTDIR\python"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
!macroend

!macro ChangePath ACTION
    nsExec::Exec '"$INSTDIR\python\python.exe" "$INSTDIR\python\user_path.py" ${ACTION} "$INSTDIR\bin"'
    Pop $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function Start
    Exec '"${STARTER}" ${STARTER_ARGUMENTS}'
FunctionEnd

Section
    SetDetailsPrint textonly
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\Uninstall Scoresheet.exe"
    File /r "${FILES}/*"
    CreateShortcut "$DESKTOP\Scoresheet.lnk" "${STARTER}" "${STARTER_ARGUMENTS}" "$INSTDIR\scoresheet.ico"
    CreateShortcut "$SMPROGRAMS\Scoresheet.lnk" "${STARTER}" "${STARTER_ARGUMENTS}" "$INSTDIR\scoresheet.ico"
    !insertmacro ChangePath add
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Scoresheet"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\scoresheet.ico"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall Scoresheet.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    SetDetailsPrint textonly
    !insertmacro RemoveProgram
    Delete "$DESKTOP\Scoresheet.lnk"
    Delete "$SMPROGRAMS\Scoresheet.lnk"
    Delete "$INSTDIR\bin\scoresheet.cmd"
    Delete "$INSTDIR\scoresheet.ico"
    Delete "$INSTDIR\Uninstall Scoresheet.exe"
    RMDir "$INSTDIR\bin"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
