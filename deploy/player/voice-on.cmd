@echo off
"%~dp0blurlan-agent.exe" voice on
pause
